#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> sums(n + 1);
    for (int i = 0; i < n; i++) {
        cin >> sums[i + 1];
        sums[i + 1] += sums[i];
    }
    set<long long> earlier;
    long long best = LLONG_MIN;
    for (int i = 0; i < n; i++) {
        earlier.insert(sums[i]);
        best = max(best, sums[i + 1] - *earlier.begin());
    }
    cout << best << "\n";
}
