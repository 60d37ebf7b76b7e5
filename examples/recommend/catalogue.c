#include "catalogue.h"

#include <stdio.h>

#include "recommendation.pv.h"

static char *read_instructions(sqlite3 *database)
{
    sqlite3_stmt *query = NULL;
    char *text = NULL;
    sqlite3_prepare_v2(database, "SELECT group_concat(sku || ' ' || name, char(10)) FROM products", -1, &query, NULL);
    if (sqlite3_step(query) == SQLITE_ROW)
        text =
            sqlite3_mprintf("Recommend products to this customer. The catalogue:\n%s", sqlite3_column_text(query, 0));
    sqlite3_finalize(query);
    return text;
}

bool open_catalogue(struct catalogue *catalogue, const char *path)
{
    if (sqlite3_open_v2(path, &catalogue->database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
        sqlite3_prepare_v2(catalogue->database, "SELECT stock FROM products WHERE sku = ?", -1, &catalogue->stock_query,
                           NULL) == SQLITE_OK)
        catalogue->instructions = read_instructions(catalogue->database);
    if (!catalogue->instructions)
        fprintf(stderr, "cannot read %s: %s\n", path, sqlite3_errmsg(catalogue->database));
    sqlite3_busy_timeout(catalogue->database, 100);
    return catalogue->instructions;
}

void close_catalogue(struct catalogue *catalogue)
{
    sqlite3_free(catalogue->instructions);
    sqlite3_finalize(catalogue->stock_query);
    sqlite3_close(catalogue->database);
}

/* The contract's check. A database that does not answer is neither the model's fault nor a pass. */
enum pv_check_result recommendation_check_in_stock(const struct recommendation_pick *value, struct pv_check *check)
{
    sqlite3_stmt *query = ((struct catalogue *)check->user)->stock_query;
    sqlite3_bind_text(query, 1, value->sku.text, (int)value->sku.length, SQLITE_STATIC);
    int step = sqlite3_step(query);
    bool is_in_stock = step == SQLITE_ROW && sqlite3_column_int(query, 0) > 0;
    sqlite3_reset(query);

    if (is_in_stock)
        return PV_CHECK_PASS;
    if (step != SQLITE_ROW && step != SQLITE_DONE)
        return PV_CHECK_UNAVAILABLE;
    snprintf(check->path, sizeof check->path, "sku");
    snprintf(check->message, sizeof check->message, "%s is %s", value->sku.text,
             step == SQLITE_ROW ? "sold out" : "not in the catalogue");
    return PV_CHECK_FAIL;
}
