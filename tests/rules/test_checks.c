/* Rules, checks and drops through generated code. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "basket.pv.h"
#include "order.pv.h"
#include "tests/support/cmocka_all.h"

struct shop {
    bool is_down;
    int lookups;
};

static int units_of(struct shop *shop, const char *sku)
{
    shop->lookups++;
    return shop->is_down ? -1 : strcmp(sku, "gone") == 0 ? 0 : 500;
}

enum pv_check_result order_check_in_stock(const struct order_line *value, struct pv_check *check)
{
    int units = units_of(check->user, value->sku.text);
    if (units < 0)
        return PV_CHECK_UNAVAILABLE;
    if (value->quantity <= units)
        return PV_CHECK_PASS;
    snprintf(check->path, sizeof check->path, "quantity");
    snprintf(check->message, sizeof check->message, "only %d of %s are in stock", units, value->sku.text);
    return PV_CHECK_FAIL;
}

enum pv_check_result basket_check_known(const struct basket_item *value, struct pv_check *check)
{
    return units_of(check->user, value->name.text) ? PV_CHECK_PASS : PV_CHECK_FAIL;
}

/* Gives `true` for the web, as a careless check might. */
enum pv_check_result basket_check_allowed(const struct basket *value, struct pv_check *check)
{
    memset(check->message, 0xc3, sizeof check->message);
    if (value->kind == BASKET_KIND_WEB)
        return (enum pv_check_result) true;
    return value->items.count < 3 ? PV_CHECK_PASS : PV_CHECK_FAIL;
}

struct bench {
    struct shop shop;
    struct pv_context context;
    struct pv_error errors[8];
    char memory[ORDER_MEMORY + BASKET_MEMORY];
    char text[1024];
};

static struct pv_context *prepare(struct bench *bench)
{
    memset(bench, 0, sizeof *bench);
    bench->context = (struct pv_context){bench->memory, sizeof bench->memory, bench->errors, 8, .user = &bench->shop};
    return &bench->context;
}

/* Each error as `path: message;`. */
static const char *errors_of(struct bench *bench)
{
    char *at = bench->text, *end = at + sizeof bench->text;
    *at = '\0';
    for (size_t i = 0; i < bench->context.report.error_count; i++) {
        char message[200];
        pv_error_message(&bench->errors[i], message, sizeof message);
        at += snprintf(at, (size_t)(end - at), "%s: %s;", bench->errors[i].path, message);
    }
    return bench->text;
}

#define LINE(sku, quantity, price) "{\"sku\":\"" sku "\",\"quantity\":" #quantity ",\"price\":" #price "}"
#define ORDER(lines, limit) "{\"lines\":[" lines "],\"limit\":" #limit "}"
#define GOOD LINE("a", 1, 2)

static void judges_orders(void **state)
{
    static const struct {
        const char *name, *reply;
        enum pv_status status;
        int lookups;
        const char *errors;
    } cases[] = {
        {"all pass", ORDER(GOOD "," GOOD, 4), PV_OK, 2, ""},
        {"in prose", "Here: " ORDER(GOOD, 4) " and " ORDER(GOOD, 4), PV_OK, 1, ""},
        {"no check after a rule", ORDER(GOOD, 1), PV_REVIEW, 0, "limit: must cover the lines;"},
        {"no check after the schema", ORDER(GOOD, -1), PV_SCHEMA, 0, "limit: expected at least 0, got -1;"},
        {"each layer drops one", ORDER(LINE("gone", 1, 1) ",7," LINE("b", 100, 10) "," GOOD "," LINE("c", 501, 0), 3),
         PV_PARTIAL, 3,
         "lines[0].quantity: only 0 of gone are in stock;lines[1]: expected an object, got a number;"
         "lines[2].price: must be under 10 for 100 or more;lines[4].quantity: only 500 of c are in stock;"},
        {"nothing is left", ORDER(LINE("gone", 1, 1), 3), PV_SCHEMA, 1,
         "lines: expected at least 1 item, got 0;lines[0].quantity: only 0 of gone are in stock;"},
    };
    struct bench bench;
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct order order;
        enum pv_status got = order_parse(prepare(&bench), cases[i].reply, strlen(cases[i].reply), &order);
        if (got != cases[i].status || bench.shop.lookups != cases[i].lookups ||
            strcmp(errors_of(&bench), cases[i].errors) != 0)
            fail_msg("%s: got %s after %d lookups: %s", cases[i].name, pv_status_name(got), bench.shop.lookups,
                     errors_of(&bench));
        assert_int_equal(order.lines.count, !pv_has_value(got) ? 0 : i ? 1 : 2);
        assert_true(!order.lines.count || strcmp(order.lines.items[0].sku.text, "a") == 0);
        assert_int_equal(pv_worth_retrying(&bench.context.report), got == PV_SCHEMA);

        prepare(&bench)->errors = NULL;
        assert_int_equal(order_parse(&bench.context, cases[i].reply, strlen(cases[i].reply), &order), got);
    }
}

static void unavailable_is_neither_a_pass_nor_a_drop(void **state)
{
    static const char reply[] = ORDER(GOOD "," GOOD, 9);
    struct bench bench;
    struct order order;
    (void)state;
    prepare(&bench);
    bench.shop.is_down = true;
    assert_int_equal(order_parse(&bench.context, reply, strlen(reply), &order), PV_UNAVAILABLE);
    assert_string_equal(errors_of(&bench), "lines[0]: the check could not be run;");
    assert_string_equal(bench.errors[0].rule, "in_stock");
    assert_int_equal(bench.shop.lookups, 1);
    assert_null(order.lines.items);
    assert_false(pv_worth_retrying(&bench.context.report));
}

static void judges_baskets(void **state)
{
    static const struct {
        const char *name, *reply;
        enum pv_status status;
        bool retries;
        const char *errors;
    } cases[] = {
        {"a default is never changed", "{}", PV_RULE, true, "items[0].name: must be in the catalogue;"},
        {"a field is dropped", "{\"items\":[],\"gift\":{}}", PV_PARTIAL, false,
         "gift.name: expected a string, got nothing;"},
        {"rules apply to what checks leave", "{\"items\":[{\"name\":\"gone\"}],\"gift\":{\"name\":\"a\"}}", PV_RULE,
         true, ": must satisfy !has(this.gift) || size(this.items) > 0;items[0].name: must be in the catalogue;"},
        {"stop", "{\"items\":[{\"name\":\"a\"},{\"name\":\"b\"},{\"name\":\"c\"}]}", PV_RULE, false,
         ": must pass the check allowed;"},
        {"true is no pass", "{\"items\":[],\"kind\":\"web\"}", PV_UNAVAILABLE, false, ": the check could not be run;"},
    };
    struct bench bench;
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct basket basket;
        enum pv_status got = basket_parse(prepare(&bench), cases[i].reply, strlen(cases[i].reply), &basket);
        if (got != cases[i].status || pv_worth_retrying(&bench.context.report) != cases[i].retries ||
            strcmp(errors_of(&bench), cases[i].errors) != 0)
            fail_msg("%s: got %s: %s", cases[i].name, pv_status_name(got), errors_of(&bench));
        assert_false(basket.has_gift);
        assert_null(basket.gift.name.text);
    }
}

/* With any memory, the value is right or there is none; and what is dropped needs none. */
static void drops_give_their_memory_back(void **state)
{
    static const char reply[] = ORDER(GOOD ",1," LINE("far too long for its own field", 1, 1) "," GOOD ",2,3", 9);
    size_t enough = 0;
    struct bench bench;
    (void)state;
    for (size_t size = 1; size < 200; size++) {
        struct order order;
        prepare(&bench)->memory = malloc(size);
        bench.context.size = size;
        enum pv_status got = order_parse(&bench.context, reply, strlen(reply), &order);
        assert_int_equal(got, enough || got == PV_PARTIAL ? PV_PARTIAL : PV_NO_MEMORY);
        assert_int_equal(order.lines.count, got == PV_PARTIAL ? 2 : 0);
        enough = enough || got != PV_PARTIAL ? enough : size;
        free(bench.context.memory);
    }
    assert_in_range(enough, 1, 2 * sizeof(struct order_line) + 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(judges_orders), cmocka_unit_test(unavailable_is_neither_a_pass_nor_a_drop),
        cmocka_unit_test(judges_baskets), cmocka_unit_test(drops_give_their_memory_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
