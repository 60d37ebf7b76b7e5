/* The shop's products, in SQLite. One thread at a time may use a catalogue. */
#ifndef CATALOGUE_H
#define CATALOGUE_H

#include <sqlite3.h>
#include <stdbool.h>

struct catalogue {
    sqlite3 *database;
    sqlite3_stmt *stock_query;
    char *instructions; /* the model's task, with the list of products */
};

/* Gives false after saying why. Close it either way. */
bool open_catalogue(struct catalogue *catalogue, const char *path);
void close_catalogue(struct catalogue *catalogue);

#endif
