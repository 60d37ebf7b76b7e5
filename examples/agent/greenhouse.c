/* The board has no valves or lamps, so each action is shown on the console. */
#include "greenhouse.h"

#include "board.h"

static void show(const char *before, uint32_t number, const char *after)
{
    port_print(CONSOLE, before);
    port_print_number(CONSOLE, number);
    port_print(CONSOLE, after);
}

void act(const struct tool *call)
{
    switch (call->kind) {
    case TOOL_KIND_WATER:
        show("valve ", call->as.water.bed, ":");
        show(" open for ", call->as.water.seconds, " s");
        break;
    case TOOL_KIND_SET_LAMP:
        show("lamp ", call->as.set_lamp.bed, ":");
        show(" ", call->as.set_lamp.percent, "%");
        break;
    case TOOL_KIND_SET_HEATER:
        show("heater: ", (uint32_t)(call->as.set_heater.celsius * 10 + 0.5F), " tenths of a degree");
        break;
    case TOOL_KIND_SET_VENT:
        port_print(CONSOLE, "vent: ");
        port_print(CONSOLE, tool_set_vent_position_name(call->as.set_vent.position));
        break;
    case TOOL_KIND_SET_FEEDING:
        port_print(CONSOLE, "feeding:");
        for (size_t i = 0; i < call->as.set_feeding.hours.count; i++)
            show(" ", call->as.set_feeding.hours.items[i], ":00");
        break;
    case TOOL_KIND_SAY:
        port_print(CONSOLE, "display: ");
        for (const char *at = call->as.say.text.text; *at; at++)
            port_write(CONSOLE, (uint8_t)*at < ' ' ? " " : at, 1); /* valid text may still hold control characters */
        break;
    }
    port_print(CONSOLE, "\n");
}
