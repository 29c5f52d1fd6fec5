// Gives a different pair from the Python solver's, which only the checker lets through.
#include <cstdio>
#include <vector>

int main() {
    int n, total;
    if (scanf("%d %d", &n, &total) != 2) return 1;
    std::vector<int> a(n);
    for (int &x : a)
        if (scanf("%d", &x) != 1) return 1;
    for (int j = n - 1; j > 0; j--)
        for (int i = j - 1; i >= 0; i--)
            if (a[i] + a[j] == total) return printf("%d %d\n", i + 1, j + 1), 0;
    puts("-1");
}
