contract: tool
version: 1.0.0
description: What the controller of a greenhouse can do.
tag: name
content: arguments

types:
  bed: {type: integer, min: 1, max: 4, c_type: uint8_t, description: The bed's number.}

union:
  water:
    description: Water one bed.
    fields:
      bed:     bed
      seconds: {type: integer, min: 1, max: 600, c_type: uint16_t}
  set_lamp:
    description: Dim the lamp over one bed.
    fields:
      bed:     bed
      percent: {type: integer, min: 0, max: 100, c_type: uint8_t}
  set_heater:
    description: Keep the air at this temperature or above.
    fields:
      celsius: {type: number, min: 5, max: 30, c_type: float}
  set_vent:
    description: Move the roof vent.
    fields:
      position: {enum: [closed, half, open]}
  set_feeding:
    description: Choose the hours at which the beds are fed.
    fields:
      hours: {list: {type: integer, min: 0, max: 23, c_type: uint8_t}, max_items: 6}
  say:
    description: Answer the gardener on the display.
    fields:
      text: {type: string, max_length: 120}
