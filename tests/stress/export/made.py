from stress.export import tests
from stress.inputs import Answer, Author, Case


def a_test(text, answer, **fields):
    return tests.Test(Case(text, answer=Answer(answer, Author.FILE)), **fields)
