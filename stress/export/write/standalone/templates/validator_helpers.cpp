using Edges = vector<pair<long long, long long>>;

string readWord(long long least, long long most, const char *alphabet, const char *name) {
    string word = inf.readToken();
    long long length = word.size();
    ensuref(least <= length && length <= most, "%s has a wrong length", name);
    ensuref(word.find_first_not_of(alphabet) == string::npos, "%s has a wrong symbol", name);
    return word;
}

string readOneOf(initializer_list<const char *> options, const char *name) {
    string word = inf.readToken();
    ensuref(count(options.begin(), options.end(), word), "%s is none of its options", name);
    return word;
}

#include <regex>
string readMatch(const regex &form, const char *name) {
    string word = inf.readToken();
    bool isPlain = all_of(word.begin(), word.end(), [](char c) { return '!' <= c && c <= '~'; });
    ensuref(isPlain && word.size() <= 300 && regex_match(word, form), "%s has a wrong form", name);
    return word;
}

// Whether this line, or this token, is the next one. It is left unread.
bool comes(const string &text, bool isLine) {
    string seen;
    if (!isLine && inf.curChar() == ' ') seen += inf.readChar();
    size_t start = seen.size();
    while (!inf.eof() && inf.curChar() != '\n' && (isLine || inf.curChar() != ' '))
        seen += inf.readChar();
    for (size_t at = seen.size(); at > 0; at--) inf.unreadChar(seen[at - 1]);
    return seen.substr(start) == text;
}

long long power(long long base, long long exponent) {
    return exponent ? base * power(base, exponent - 1) : 1;
}

long long roundedDown(long long top, long long divisor) {
    return top / divisor - (top % divisor < 0);
}

template <class T> bool isSorted(const vector<T> &items) {
    return is_sorted(items.begin(), items.end());
}

template <class T> bool isDistinct(vector<T> items) {
    sort(items.begin(), items.end());
    return adjacent_find(items.begin(), items.end()) == items.end();
}

__int128 sum(const vector<long long> &numbers) {
    return accumulate(numbers.begin(), numbers.end(), __int128(0));
}

template <class T> long long sumOfLengths(const vector<T> &items) {
    long long total = 0;
    for (const T &item : items) total += item.size();
    return total;
}

// Whether each range starts at least `gap` after the end of any other that does not hold it.
bool areApart(vector<tuple<long long, long long>> ranges, int gap, bool mayNest) {
    int sign = mayNest ? -1 : 1;  // Of two with one start, a holder comes first.
    for (auto &range : ranges) get<1>(range) *= sign;
    sort(ranges.begin(), ranges.end());
    vector<long long> ends;
    for (auto &range : ranges) {
        while (!ends.empty() && ends.back() <= get<0>(range) - gap) ends.pop_back();
        if (!ends.empty() && (!mayNest || ends.back() < sign * get<1>(range))) return false;
        ends.push_back(sign * get<1>(range));
    }
    return true;
}

Edges undirected(Edges edges) {
    for (auto &edge : edges)
        if (edge.first > edge.second) swap(edge.first, edge.second);
    return edges;
}

// How many of the edges join two parts that the edges before them left apart.
long long joins(const Edges &edges) {
    map<long long, long long> parent;
    auto root = [&](long long v) {
        for (parent.emplace(v, v); parent[v] != v; v = parent[v]) parent[v] = parent[parent[v]];
        return v;
    };
    long long joined = 0;
    for (auto &edge : edges) {
        long long a = root(edge.first), b = root(edge.second);
        parent[a] = b;
        joined += a != b;
    }
    return joined;
}

// Take two copies of each vertex. Only an odd cycle leads from one copy to the other.
bool isBipartite(const Edges &edges) {
    Edges doubled;
    for (auto &edge : edges) {
        doubled.emplace_back(edge.first, ~edge.second);
        doubled.emplace_back(~edge.first, edge.second);
    }
    return joins(doubled) == 2 * joins(edges);
}

bool isAcyclic(const Edges &edges) {
    map<long long, vector<long long>> targets;
    map<long long, long long> incoming;
    for (auto &edge : edges) targets[edge.first].push_back(edge.second), incoming[edge.second]++;
    vector<long long> ready;
    for (auto &vertex : targets)
        if (!incoming[vertex.first]) ready.push_back(vertex.first);
    size_t removed = 0;
    for (size_t at = 0; at < ready.size(); at++)
        for (long long target : targets[ready[at]])
            if (removed++, !--incoming[target]) ready.push_back(target);
    return removed == edges.size();
}

bool hasOneParentEach(const Edges &edges, bool isChildSecond, long long root) {
    vector<long long> children = {root};
    for (auto &edge : edges) children.push_back(isChildSecond ? edge.second : edge.first);
    return isDistinct(children);
}
