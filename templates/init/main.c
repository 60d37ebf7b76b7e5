/* Decodes a model's reply: the first argument, or else a sample. */
#include <stdio.h>
#include <string.h>

#include "{{name}}.pv.h"

int main(int argc, char **argv)
{
    const char *reply = argc > 1 ? argv[1]
                                 : "Here you go:\n```json\n"
                                   "{\"category\": \"bug\", \"summary\": \"Login fails\", \"confidence\": 0.9,}\n```";

    char memory[{{macro}}_MEMORY];
    struct pv_error errors[8];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 8};
    {{root_type}} answer;

    enum pv_status status = {{name}}_parse(&context, reply, strlen(reply), &answer);
    if (!pv_has_value(status)) {
        char feedback[1024];
        pv_feedback(&context, feedback, sizeof feedback);
        fprintf(stderr, "%s\n%s\n", pv_status_name(status), feedback);
        return 1;
    }
    printf("%s (%.0f%% sure): %s\n", {{category}}_name(answer.category), answer.confidence * 100, answer.summary.text);
    return 0;
}
