// Nim in the counted layout, as a contestant who cares about speed would write it.
#include <cstdio>

static char buffer[1 << 16];
static size_t at, size;

static inline int next_char() {
    if (at == size) {
        size = fread(buffer, 1, sizeof buffer, stdin);
        at = 0;
        if (size == 0) return EOF;
    }
    return buffer[at++];
}

static inline bool read(unsigned long long &x) {
    int c = next_char();
    while (c != EOF && c < '0') c = next_char();
    if (c == EOF) return false;
    for (x = 0; c >= '0'; c = next_char()) x = x * 10 + (c - '0');
    return true;
}

int main() {
    for (unsigned long long count, heap; read(count);) {
        unsigned long long sum = 0;
        while (count-- && read(heap)) sum ^= heap;
        puts(sum ? "first" : "second");
    }
}
