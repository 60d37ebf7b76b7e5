/* A service in the middle of a rollout. It links invoice 1.0.0 beside 2.0.0, and upgrades stored replies. */
#include <stdio.h>
#include <string.h>

#include "invoice.pv.h"
#include "refund.pv.h"
#include "v1_invoice.pv.h"

static const struct stored_reply {
    const char *version, *text;
} archive[] = {
    {"1.0.0",
     "{\"number\": \"INV-000001\", \"status\": \"unpaid\", \"lines\": [{\"article\": \"A-7\", \"price\": 950}]}"},
    {"1.1.0",
     "{'number': 'INV-000002', 'status': 'void', 'lines': [{'article': 'B-2', 'price': 40}], 'note': 'Twice'}"},
    {"2.0.0", "{\"id\": \"INV-000003\", \"status\": \"paid\", \"currency\": \"GBP\", \"lines\": [{\"sku\": \"C-1\", "
              "\"price\": 5}]}"},
};

static char memory[INVOICE_FROM_MEMORY];

/* Both contracts import money.yaml, so they share its C types. */
static struct refund refund_of(const struct invoice *invoice)
{
    struct refund refund = {.invoice = invoice->id, .currency = invoice->currency};
    for (size_t i = 0; i < invoice->lines.count; i++)
        refund.amount += invoice->lines.items[i].price;
    return refund;
}

int main(void)
{
    struct pv_context context = {.memory = memory, .size = sizeof memory};
    printf("invoice %s is %s\n", INVOICE_VERSION, INVOICE_DIGEST);
    for (size_t i = 0; i < sizeof archive / sizeof archive[0]; i++) {
        const char *version = archive[i].version, *text = archive[i].text;
        struct v1_invoice old;
        printf("%s: a 1.0.0 reader says %s; ", version,
               pv_status_name(v1_invoice_parse(&context, text, strlen(text), &old)));

        struct invoice invoice;
        enum pv_status status = invoice_parse_from(&context, version, text, strlen(text), &invoice);
        if (status != PV_OK) {
            printf("the upgrade says %s\n", pv_status_name(status));
            return 1;
        }
        struct refund refund = refund_of(&invoice);
        char json[128];
        refund_write(&refund, json, sizeof json);
        printf("it is %s, and its refund is %s\n", invoice_status_name(invoice.status), json);
    }
    return 0;
}
