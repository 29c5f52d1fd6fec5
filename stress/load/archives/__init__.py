"""The problems in a user's own clone of testcase.ac or of Library Checker, as packages."""
