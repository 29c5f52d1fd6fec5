// expect: AC
#include <cstdio>
int main() {
    int sum = 0, number = 0;
    for (char c; (c = getchar()) != EOF;)
        if (c >= '0') number = number * 10 + c - '0';
        else sum += number, number = 0;
    printf("%d\n", sum + number);
}
