// Preloaded into `usl`, to make something go wrong at an exact point of its writing. MISHAP is `interrupt` or `full`,
// and MISHAP_AT counts, from 0, the calls at which that can happen: a file's last step, and for `interrupt` a rename.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int is_due(const char *mishap) {
    static int calls;
    return strcmp(getenv("MISHAP"), mishap) == 0 && calls++ == atoi(getenv("MISHAP_AT"));
}

int fdatasync(int file) {
    (void)file;
    if (is_due("interrupt")) raise(SIGINT);
    errno = ENOSPC;
    return is_due("full") ? -1 : 0;
}

int rename(const char *from, const char *to) {
    int (*real)(const char *, const char *) = dlsym(RTLD_NEXT, "rename");
    if (is_due("interrupt")) raise(SIGINT);
    return real(from, to);
}
