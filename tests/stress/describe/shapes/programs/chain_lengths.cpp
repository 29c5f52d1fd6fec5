// Counts keys in an unordered_map, and prints the total length of the chains that it searched.
#include <cstdio>
#include <unordered_map>

int main() {
    std::unordered_map<long long, int> counts;
    long long key, steps = 0;
    while (std::scanf("%lld", &key) == 1) {
        ++counts[key];
        steps += counts.bucket_size(counts.bucket(key));
    }
    std::printf("%lld\n", steps);
}
