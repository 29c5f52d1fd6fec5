// The input chooses what goes wrong. The tests know these line numbers.
#include <cstdio>
#include <vector>

int table[4];

int descend(int depth) {
    volatile int frame[64] = {};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

int main() {
    int choice = 0;
    if (scanf("%d", &choice) != 1) return 9;
    std::vector<int> values(2);
    volatile int* heap = new int[choice + 1];
    if (choice == 1) return table[choice + 3];
    if (choice == 2) return values[choice];
    if (choice == 3) printf("%d", 2147483647 + choice);
    if (choice == 4) return heap[choice + 1];
    if (choice == 5) return descend(100000000);
    if (choice == 6) heap = new int[1LL << 40];
    while (choice == 7) heap[0] = 1;
    return choice == 8 ? heap[0] * 0 + 3 : 0;
}
