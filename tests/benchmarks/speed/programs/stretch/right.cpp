#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto& value : values) cin >> value;
    long long best = LLONG_MIN, ending_here = 0;
    for (long long value : values) {
        ending_here = max(ending_here + value, value);
        best = max(best, ending_here);
    }
    cout << best << "\n";
}
