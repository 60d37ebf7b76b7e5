/* Start-up code and serial ports for QEMU's mps2-an386. */
#include "board.h"

#include <stdbool.h>
#include <string.h>

struct uart {
    uint32_t data, state, control, interrupts, divider;
};

struct timer {
    uint32_t control, reload, value;
};

enum { CLOCK_HZ = 25000000, BAUD = 115200 };
enum { UART_SENDING = 1 << 0, UART_RECEIVED = 1 << 1, UART_BOTH_WAYS = 3 };
enum { TIMER_ON_CORE_CLOCK = 5, TIMER_WRAPPED = 1 << 16 };
enum { UNTOUCHED = 0x5a };

/* NOLINTBEGIN(performance-no-int-to-ptr) */
static volatile struct uart *const uarts[] = {(struct uart *)0x40004000, (struct uart *)0x40005000};
static volatile struct timer *const timer = (struct timer *)0xe000e010;
/* NOLINTEND(performance-no-int-to-ptr) */

/* From board.ld. */
extern char stack_bottom[], stack_top[], data_image[], data_start[], data_end[], bss_end[];

int port_read(enum port port, uint32_t timeout_ms)
{
    while (!(uarts[port]->state & UART_RECEIVED))
        if (timer->control & TIMER_WRAPPED && !timeout_ms--)
            return -1;
    return (uint8_t)uarts[port]->data;
}

int port_read_line(enum port port, char *line, size_t size, uint32_t timeout_ms)
{
    size_t length = 0;
    for (int byte; (byte = port_read(port, timeout_ms)) != '\n'; length += byte != '\r') {
        if (byte < 0)
            return -1;
        if (length < size)
            line[length] = (char)byte;
    }
    line[length < size ? length : size - 1] = '\0';
    return (int)length;
}

void port_write(enum port port, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        while (uarts[port]->state & UART_SENDING)
            continue;
        uarts[port]->data = (uint8_t)bytes[i];
    }
}

void port_print(enum port port, const char *text)
{
    port_write(port, text, strlen(text));
}

void port_print_number(enum port port, uint32_t number)
{
    if (number >= 10)
        port_print_number(port, number / 10);
    port_write(port, &"0123456789"[number % 10], 1);
}

size_t ram_used(void)
{
    const char *deepest = stack_bottom;
    while (*deepest == UNTOUCHED)
        deepest++;
    return (uintptr_t)bss_end - (uintptr_t)deepest;
}

int main(void);
void reset(void);

void reset(void)
{
    memset(stack_bottom, UNTOUCHED, (uintptr_t)stack_top - (uintptr_t)stack_bottom - 64); /* all but this frame */
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(data_end, 0, (uintptr_t)bss_end - (uintptr_t)data_end);
    for (enum port port = CONSOLE; port <= MODEM; port++) {
        uarts[port]->divider = CLOCK_HZ / BAUD;
        uarts[port]->control = UART_BOTH_WAYS;
    }
    timer->reload = CLOCK_HZ / 1000 - 1;
    timer->control = TIMER_ON_CORE_CLOCK;
    main();
}

static void fault(void)
{
    port_print(CONSOLE, "fault\n");
    while (true)
        continue;
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
