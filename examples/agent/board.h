/* All that the agent knows of its hardware. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

/* The console is the gardener's. The modem passes bytes to and from the provider's server. */
enum port { CONSOLE, MODEM };

/* Gives -1 after that long a silence. */
int port_read(enum port port, uint32_t timeout_ms);

/* Reads a line, and keeps as much of it as fits, terminated and without its line break. Returns its whole length, or
 * -1 after that long a silence. */
int port_read_line(enum port port, char *line, size_t size, uint32_t timeout_ms);

void port_write(enum port port, const char *bytes, size_t length);
void port_print(enum port port, const char *text);
void port_print_number(enum port port, uint32_t number);

/* Static data, and the most stack that has been in use. */
size_t ram_used(void);

#endif
