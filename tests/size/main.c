/* The least that a program can do with a decoder. Without DECODE, it is the empty program that this is compared with.
 */
#include "ticket.pv.h"

/* Volatile, so that the compiler can assume nothing of the reply. */
const char *volatile reply;
volatile size_t length;

int main(void)
{
    int result = *reply + (int)length;
#ifdef DECODE
    char memory[1024];
    struct pv_error errors[2];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 2};
    struct ticket ticket;
    result += (int)ticket_parse(&context, reply, length, &ticket);
#ifdef ALSO
    char text[256];
    result += (int)ALSO;
#endif
#endif
    return result;
}
