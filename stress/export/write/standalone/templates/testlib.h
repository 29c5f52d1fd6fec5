// This has the few calls of testlib that the validator beside it makes, so that it builds anywhere.
// It is written by `stress export`, and the real testlib.h can take its place.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define ensuref(holds, ...) \
    ((holds) ? void() : (fprintf(stderr, "line %d: ", inf.line), fprintf(stderr, __VA_ARGS__), exit(FAIL_EXIT_CODE)))

extern struct InStream inf;
struct InStream {
    std::string text;
    size_t at = 0;
    int line = 1;

    bool eof() { return at >= text.size(); }
    char curChar() { return eof() ? EOF : text[at]; }
    char readChar() { return eof() ? EOF : text[at++]; }
    void unreadChar(char) { at--; }
    void readSpace() { ensuref(readChar() == ' ', "expected a space"); }
    void readEoln() { ensuref(readChar() == '\n', "expected the line to end"), line++; }
    void readEof() { ensuref(eof(), "expected the input to end"); }

    std::string readToken() {
        size_t start = at;
        while (!eof() && text[at] != ' ' && text[at] != '\n') at++;
        ensuref(at > start, "expected a token");
        return text.substr(start, at - start);
    }

    // A number is well written if printing its value gives the same text.
    long long readLong(long long low, long long high, const char *name) {
        std::string token = readToken();
        long long value = strtoll(token.c_str(), nullptr, 10);
        ensuref(std::to_string(value) == token, "%s is not a plain integer", name);
        ensuref(low <= value && value <= high, "%s is not from %lld to %lld", name, low, high);
        return value;
    }
    int readInt(int low, int high, const char *name) { return readLong(low, high, name); }

    double readStrictDouble(double low, double high, int, int decimals, const char *name) {
        std::string token = readToken();
        double value = strtod(token.c_str(), nullptr) + 0.0;
        ensuref(low <= value && value <= high, "%s is not from %g to %g", name, low, high);
        char plain[64];
        snprintf(plain, sizeof plain, "%.*f", decimals, value);
        ensuref(token == plain, "%s is not a plain number with %d decimals", name, decimals);
        return value;
    }
} inf;

struct {
    std::string name;
    std::string group() { return name; }
} validator;

void registerValidation(int argc, char **argv) {
    for (int at = 1; at + 1 < argc; at++)
        if (std::string(argv[at]) == "--group") validator.name = argv[at + 1];
    for (int c; (c = getchar()) != EOF;) inf.text += c;
}
