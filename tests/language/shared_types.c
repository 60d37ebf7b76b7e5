/* Two contracts that share imported types, and a second version of one of them, in one program. */
#include <stdio.h>
#include <string.h>

#include "order.pv.h"
#include "refund.pv.h"
#include "v1_order.pv.h"

static char memory[1024];

static void print_amount(const struct money_amount *amount)
{
    printf("%d %s\n", (int)amount->cents, money_currency_name(amount->currency));
}

int main(void)
{
    static const char order_reply[] = "{\"total\": {\"cents\": 5}}", refund_reply[] = "{cents: 7, currency: 'USD'}";
    struct pv_context context = {.memory = memory, .size = sizeof memory};
    struct order order;
    struct v1_order old;
    struct money_amount refund;
    if (order_parse(&context, order_reply, strlen(order_reply), &order) != PV_OK ||
        refund_parse(&context, refund_reply, strlen(refund_reply), &refund) != PV_OK ||
        v1_order_parse(&context, order_reply, strlen(order_reply), &old) != PV_OK)
        return 1;
    print_amount(&order.total);
    print_amount(&refund);
    printf("%s %s %d\n", ORDER_VERSION, V1_ORDER_VERSION, old.total.currency == V1_MONEY_CURRENCY_EUR);
    return 0;
}
