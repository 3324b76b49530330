/* Assertions that name their line and the library's last error. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "usgraph.h"

#define EXPECT(condition)                                                                                 \
    do {                                                                                                  \
        if (!(condition)) {                                                                               \
            fprintf(stderr, "%s:%d: %s (last error: %s)\n", __FILE__, __LINE__, #condition, usgraph_last_error()); \
            exit(1);                                                                                      \
        }                                                                                                 \
    } while (0)

#define OK(call) EXPECT((call) == USGRAPH_RESULT_OK)
#define FAILS(result, call) EXPECT((call) == USGRAPH_RESULT_##result && usgraph_last_error()[0] != 0)
#define CLOSE(value, expected) EXPECT(fabs((value) - (expected)) < 1e-6)
#define SAME_BYTES(a, b) EXPECT((a).size == (b).size && memcmp((a).data, (b).data, (a).size) == 0)
