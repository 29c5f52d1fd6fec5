// The input validator, written by `stress export`. It takes a subtask as `--group NAME`.
$note#define FAIL_EXIT_CODE 43
#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "testlib.h"
using namespace std;

string group;

$functions

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    group = validator.group();
$calls
    inf.readEof();
    return $valid;
}
