// The calls that a testlib validator makes, with each read turned into a draw that is printed.
//
// It is included before the validator, and takes testlib's own guard, so that the real header is
// skipped. Nothing here need be exact: the real validator judges every input afterwards.
#pragma once
#define _TESTLIB_H_

// Validators count on testlib to include these.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "reads.hpp"

#define EOFC (255)
#define LF ((char)10)
#define CR ((char)13)
#define TAB ((char)9)
#define SPACE ((char)' ')
#define I64 "%lld"
#define U64 "%llu"

enum TResult { _ok, _wa, _pe, _fail };

inline std::string format(const std::string &form, ...) {
    char result[1 << 12];
    va_list values;
    va_start(values, form);
    vsnprintf(result, sizeof result, form.c_str(), values);
    va_end(values);
    return result;
}

[[noreturn]] inline void quit(TResult result, const std::string &message) {
    if (result == _ok) std::exit(0);
    stress_backwards::reject(message);
}

template <class... Values>
[[noreturn]] void quitf(TResult result, const char *form, Values... values) {
    quit(result, format(form, values...));
}

template <class... Values>
void ensuref(bool holds, const char *form, Values... values) {
    holds ? stress_backwards::rule_held() : quitf(_fail, form, values...);
}

template <class... Values>
void quitif(bool fails, TResult result, const char *form, Values... values) {
    fails ? quitf(result, form, values...) : stress_backwards::rule_held();
}

#define ensure(condition) ensuref(bool(condition), "Condition failed: \"%s\"", #condition)
#define ensure_ext ensure

class pattern {
    std::string source;

   public:
    pattern(const std::string &source) : source(source) {}
    std::string src() const { return source; }
    bool matches(const std::string &text) const { return stress_backwards::matches(source, text); }
};

struct InStream {
    typedef const std::string &Name;
    struct Pattern {
        std::string source;
        Pattern(const char *source) : source(source) {}
        Pattern(const std::string &source) : source(source) {}
        Pattern(const pattern &parsed) : source(parsed.src()) {}
    };
    bool strict = true;

    template <class Read>
    auto several(int count, bool spaced, Read read) -> std::vector<decltype(read())> {
        std::vector<decltype(read())> items;
        for (int index = 0; index < count; index++) {
            if (index && spaced) readSpace();
            items.push_back(read());
        }
        return items;
    }

#define STRESS_INTEGERS(read, Type, LOW, HIGH)                                                    \
    Type read(stress_backwards::Number low = LOW, stress_backwards::Number high = HIGH,           \
              Name name = "") {                                                                   \
        return stress_backwards::integer(low, high, name);                                        \
    }                                                                                             \
    std::vector<Type> read##s(int count, Type low, Type high, Name name = "", int = 1) {          \
        return several(count, true,                                                               \
                       [&] { return (Type)stress_backwards::integer(low, high, name, count); });  \
    }                                                                                             \
    std::vector<Type> read##s(int count, int = 1) { return read##s(count, LOW, HIGH); }
    STRESS_INTEGERS(readInt, int, INT_MIN, INT_MAX)
    STRESS_INTEGERS(readInteger, int, INT_MIN, INT_MAX)
    STRESS_INTEGERS(readLong, long long, -LLONG_MAX, LLONG_MAX)
    STRESS_INTEGERS(readUnsignedLong, unsigned long long, 0, ULLONG_MAX)

#define STRESS_REALS(read, readStrict)                                                            \
    double readStrict(double low, double high, int fewest, int most, Name = "") {                 \
        return stress_backwards::real(low, high, fewest, most);                                   \
    }                                                                                             \
    std::vector<double> readStrict##s(int count, double low, double high, int fewest, int most,   \
                                      Name = "", int = 1) {                                       \
        return several(count, true,                                                               \
                       [&] { return stress_backwards::real(low, high, fewest, most, count); });   \
    }                                                                                             \
    double read(double low = -1e9, double high = 1e9, Name = "") {                                \
        return readStrict(low, high, 0, 9);                                                       \
    }                                                                                             \
    std::vector<double> read##s(int count, double low, double high, Name = "", int = 1) {         \
        return readStrict##s(count, low, high, 0, 9);                                             \
    }                                                                                             \
    std::vector<double> read##s(int count, int = 1) { return read##s(count, -1e9, 1e9); }
    STRESS_REALS(readReal, readStrictReal)
    STRESS_REALS(readDouble, readStrictDouble)

#define STRESS_TEXTS(read, IS_TOKEN, ANY)                                                         \
    std::string read(const Pattern &form = ANY, Name = "") {                                      \
        std::string result = stress_backwards::text(form.source, IS_TOKEN);                       \
        if (!IS_TOKEN) readEoln();                                                                \
        return result;                                                                            \
    }                                                                                             \
    void read##To(std::string &result, const Pattern &form = ANY, Name = "") {                    \
        result = read(form);                                                                      \
    }                                                                                             \
    std::vector<std::string> read##s(int count, const Pattern &form, Name = "", int = 1) {        \
        return several(count, IS_TOKEN, [&] { return read(form); });                              \
    }                                                                                             \
    std::vector<std::string> read##s(int count, int = 1) { return read##s(count, ANY); }
    STRESS_TEXTS(readToken, true, "[^]+")
    STRESS_TEXTS(readWord, true, "[^]+")
    STRESS_TEXTS(readLine, false, "[^]*")
    STRESS_TEXTS(readString, false, "[^]*")

    char readChar(char wanted) { return stress_backwards::literal(wanted), wanted; }
    char readChar() { return stress_backwards::character(); }
    char nextChar() { return readChar(); }
    void skipChar() { readChar(); }
    void unreadChar(char) { stress_backwards::unread(); }
    char curChar() { return stress_backwards::peek(); }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void nextLine() { readEoln(); }
    void readEof() { stress_backwards::end(); }
    void skipBlanks() {}
    bool eof() { return stress_backwards::at_end(); }
    bool seekEof() { return eof(); }
    bool eoln() { return stress_backwards::at_line_end() && readChar('\n'); }
    bool seekEoln() { return eoln(); }
    void setTestCase(int) { stress_backwards::note_test_case(); }

    template <class... Values>
    void ensuref(bool holds, const char *form, Values... values) {
        ::ensuref(holds, form, values...);
    }
    template <class... Values>
    [[noreturn]] void quitf(TResult result, const char *form, Values... values) {
        ::quitf(result, form, values...);
    }
    template <class... Values>
    void quitif(bool fails, TResult result, const char *form, Values... values) {
        ::quitif(fails, result, form, values...);
    }
    [[noreturn]] void quit(TResult result, const std::string &message) { ::quit(result, message); }
};

static InStream inf;

static struct Validator {
    std::map<std::string, std::string> options;
    std::string testset() { return options["testset"]; }
    std::string group() { return options["group"]; }
} validator;

// An option is known by its place, and by its name as in `--most=5`, `-most 5`, `-n5` or `-sorted`.
inline void prepareOpts(int count, char **words) {
    for (int at = 1; at < count; at++) {
        std::string word = validator.options[std::to_string(at)] = words[at];
        size_t start = word.find_first_not_of('-'), sign = word.find('=');
        if (start == 0 || start > 2 || !isalpha(word[start])) continue;
        bool is_alone = at + 1 == count || (words[at + 1][0] == '-' && !isdigit(words[at + 1][1]));
        if (sign != std::string::npos)
            validator.options[word.substr(start, sign - start)] = word.substr(sign + 1);
        else if (isdigit(word[start + 1]))
            validator.options[word.substr(start, 1)] = word.substr(start + 1);
        else
            validator.options[word.substr(start)] = is_alone ? "true" : words[at + 1];
    }
}

inline bool has_opt(const std::string &name) { return validator.options.count(name); }
inline void suppressEnsureNoUnusedOpts() {}
inline void ensureNoUnusedOpts() {}

template <class Value = std::string>
Value opt(const std::string &name, Value value = Value()) {
    if (!has_opt(name)) return value;
    const std::string &text = validator.options[name];
    if constexpr (std::is_same_v<Value, std::string>) return text;
    else if constexpr (std::is_same_v<Value, bool>) return text == "true" || text == "1";
    else return Value(std::stold(text));
}

inline std::string opt(const std::string &name, const char *usual) {
    return opt<std::string>(name, usual);
}

template <class Value = std::string>
Value opt(int place, Value usual = Value()) {
    return opt<Value>(std::to_string(place), usual);
}

inline void registerValidation(int count = 0, char **words = nullptr) {
    prepareOpts(count, words);
    stress_backwards::start();
}

inline void setTestCase(int number) { inf.setTestCase(number); }
inline void unsetTestCase() {}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}

template <class Value>
std::string toString(const Value &value) {
    std::ostringstream result;
    result << value;
    return result.str();
}

template <class Value>
std::string vtos(const Value &value) {
    return toString(value);
}

inline std::string compress(const std::string &text) { return text; }
inline std::string englishEnding(int) { return "th"; }

inline bool isEof(char each) { return each == char(EOFC); }
inline bool isEoln(char each) { return each == LF || each == CR; }
inline bool isBlanks(char each) { return isEoln(each) || each == SPACE || each == TAB; }
inline long long stringToLongLong(InStream &, const std::string &text) { return atoll(text.c_str()); }
inline double stringToDouble(InStream &, const std::string &text) { return atof(text.c_str()); }

inline double doubleDelta(double expected, double found) {
    return std::abs(found - expected) / std::max(1.0, std::abs(expected));
}

inline bool doubleCompare(double expected, double found, double most) {
    return doubleDelta(expected, found) <= most + 1e-15;
}

inline std::string upperCase(std::string text) {
    for (char &each : text) each = toupper(each);
    return text;
}

inline std::string lowerCase(std::string text) {
    for (char &each : text) each = tolower(each);
    return text;
}

template <class Place, class Separator = char, class = decltype(*std::declval<Place &>())>
std::string join(Place first, Place last, Separator separator = ' ') {
    std::ostringstream result;
    for (Place at = first; at != last; ++at) (at == first ? result : result << separator) << *at;
    return result.str();
}

template <class Items, class Separator = char>
auto join(const Items &items, Separator separator = ' ') -> decltype(items.end(), std::string()) {
    return join(items.begin(), items.end(), separator);
}

inline std::string trim(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r\n"), last = text.find_last_not_of(" \t\r\n");
    return first == std::string::npos ? "" : text.substr(first, last + 1 - first);
}

inline std::vector<std::string> split(const std::string &text, const std::string &separators) {
    std::vector<std::string> parts(1);
    for (char each : text)
        separators.find(each) == std::string::npos ? parts.back().push_back(each)
                                                   : parts.push_back("");
    return parts;
}

inline std::vector<std::string> split(const std::string &text, char separator) {
    return split(text, std::string(1, separator));
}

template <class Separators>
std::vector<std::string> tokenize(const std::string &text, const Separators &separators) {
    std::vector<std::string> parts = split(text, separators);
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    return parts;
}
