#include "tests/api/api.h"

void prepare(struct parse *parse)
{
    memset(parse, UNTOUCHED, sizeof *parse);
    parse->context = (struct pv_context){
        .memory = parse->memory, .size = sizeof parse->memory, .errors = parse->errors, .max_errors = MOST_ERRORS};
}

enum pv_status parse_order(struct parse *parse, const char *reply)
{
    static char copy[TEXT_SIZE];
    size_t length = strlen(reply);
    char *text = copy + sizeof copy - length;
    for (size_t i = 0; i < length; i++)
        text[i] = reply[i];
    enum pv_status status = order_parse(&parse->context, text, length, &parse->order);
    memset(copy, '#', sizeof copy);
    assert_int_equal(status, parse->context.report.status);
    return status;
}

bool is_filled(const void *memory, size_t size, int byte)
{
    const unsigned char *bytes = memory;
    while (size && bytes[size - 1] == byte)
        size--;
    return !size;
}

void assert_writes_like_snprintf(size_t (*write)(const void *, char *, size_t), const void *subject, const char *whole)
{
    size_t length = strlen(whole);
    char buffer[TEXT_SIZE];
    write(subject, buffer, sizeof buffer);
    assert_string_equal(buffer, whole);
    assert_int_equal(write(subject, NULL, 0), length);
    for (size_t size = 0; size < length + 40; size++) {
        memset(buffer, UNTOUCHED, sizeof buffer);
        assert_int_equal(write(subject, buffer, size), length);
        if (!is_filled(buffer + size, sizeof buffer - size, UNTOUCHED))
            fail_msg("wrote past %zu bytes: %s", size, whole);
        size_t kept = size > length ? length : size - (size != 0);
        while ((whole[kept] & 0xc0) == 0x80)
            kept--;
        if (size && (buffer[kept] || memcmp(buffer, whole, kept) != 0))
            fail_msg("cut wrongly at %zu bytes: %s", size, whole);
    }
}

int main(void)
{
    return test_errors() + test_feedback() + test_statuses() + test_writer();
}
