/* Decodes what a model might say when asked to triage a ticket. */
#include <stdio.h>
#include <string.h>

#include "ticket.pv.h"

static const char *const replies[] = {
    "Here you go:\n```json\n"
    "{\"category\": \"bug\", \"priority\": \"high\", \"summary\": \"Login fails\", \"confidence\": 0.9}\n```",
    "{category: 'question', priority: 'Low', summary: 'Where is my invoice?', confidence: '0.75',}",
    "{\"category\": \"bug\", \"priority\": \"urgent\", \"summary\": \"Crash\", \"confidence\": 85}",
    "{\"category\": \"request\", \"priority\": \"low\", \"summary\": \"Add a dark mo",
};

static void triage(const char *reply)
{
    char memory[TICKET_MEMORY];
    struct pv_error errors[4];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 4};
    struct ticket ticket;

    enum pv_status status = ticket_parse(&context, reply, strlen(reply), &ticket);
    printf("%s\n  -> %s\n", reply, pv_status_name(status));
    if (status == PV_OK)
        printf("     %s, %s priority, %.0f%% sure: %s\n", ticket_category_name(ticket.category),
               ticket_priority_name(ticket.priority), ticket.confidence * 100, ticket.summary.text);

    for (size_t i = 0; i < context.report.error_count; i++) {
        char message[200];
        pv_error_message(&errors[i], message, sizeof message);
        printf("     %s%s%s\n", errors[i].path, errors[i].path[0] ? ": " : "", message);
    }
    putchar('\n');
}

int main(void)
{
    for (size_t i = 0; i < sizeof replies / sizeof replies[0]; i++)
        triage(replies[i]);
    return 0;
}
