"""An input, described once: to parse, write, draw, enumerate, mutate and shrink it.

Building a description and parsing with it need only the standard library and Python 3.9, because
exported validators carry this package along.
"""

from stress.describe.bounds import Max as Max
from stress.describe.bounds import Min as Min
from stress.describe.calling import call as call
from stress.describe.fields.functions.bag import Bag as Bag
from stress.describe.fields.functions.computed import Computed as Computed
from stress.describe.fields.functions.custom import Custom as Custom
from stress.describe.fields.functions.shuffled import Shuffled as Shuffled
from stress.describe.fields.functions.stateful import Stateful as Stateful
from stress.describe.fields.geometry.points import Points as Points
from stress.describe.fields.geometry.points import Polygon as Polygon
from stress.describe.fields.graph.graph import Graph as Graph
from stress.describe.fields.graph.tree import Tree as Tree
from stress.describe.fields.graph.vertex import Vertex as Vertex
from stress.describe.fields.grid import Grid as Grid
from stress.describe.fields.integer import Int as Int
from stress.describe.fields.list import List as List
from stress.describe.fields.permutation import Permutation as Permutation
from stress.describe.fields.rows.queries import Queries as Queries
from stress.describe.fields.rows.rows import Rows as Rows
from stress.describe.fields.string import String as String
from stress.describe.fields.tests import Tests as Tests
from stress.describe.fields.tokens.choice import Choice as Choice
from stress.describe.fields.tokens.decimal import Float as Float
from stress.describe.fields.tokens.pattern import Pattern as Pattern
from stress.describe.format import Format as Format
from stress.describe.interaction import Solution as Solution
from stress.describe.interaction import hold_dialogue as hold_dialogue
from stress.describe.line import Line as Line
from stress.describe.measures import all_bounds as all_bounds
from stress.describe.measures import bounds_touched as bounds_touched
from stress.describe.measures import counts as counts
from stress.describe.measures import pictures as pictures
from stress.describe.measures import weight as weight
from stress.describe.node import Values as Values
from stress.describe.tighten import tighten as tighten

#: For the rooms that draw, shrink and show inputs. A validator should not pay to import them all.
PUBLIC_MODULES = (
    "block",
    "bounds",
    "calling",
    "demands",
    "drawing",
    "field",
    "fields.graph.network",
    "fields.integer",
    "fields.tests",
    "picture",
    "reader",
    "shapes.arithmetic",
    "shapes.collisions",
    "shapes.hacks",
    "size",
    "styles.blocks",
    "testlib",
    "unknown",
)
