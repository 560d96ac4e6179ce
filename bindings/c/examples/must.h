#ifndef MUST_H
#define MUST_H

#include <affray.h>
#include <stdio.h>
#include <stdlib.h>

// Ends the program with the reason if a call has failed.
#define MUST(call) must(call, __FILE__, __LINE__)

static inline void must(AffrayStatus status, const char *file, int line) {
    if (status != AFFRAY_STATUS_OK) {
        fprintf(stderr, "%s:%d: %s\n", file, line, affray_error_message());
        exit(EXIT_FAILURE);
    }
}

#endif
