// expect: AC
#include <cstdio>
#include <fstream>

int main() {
    std::ifstream in("input.txt");  // rejected
    std::ofstream out("output.txt");  // rejected
    int a, b;
    in >> a >> b;
    out << a + b;
}
