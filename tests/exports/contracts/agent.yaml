contract: agent
version: 1.0.0
tag: name
content: arguments
types:
  place:
    description: A point on the map
    fields:
      lat: {type: number, min: -90, max: 90}
      lon: {type: number, min: -180, max: 180}
union:
  route:
    description: Plan a journey.
    fields:
      from: {type: place, description: Where it starts}
      to:   place
      by:   {enum: {foot: On foot, rail: By train}, default: rail}
  note:
    fields:
      text: {type: string, max_length: 20}
      tags: {list: {type: string, max_length: 8}, max_items: 2, optional: true}
  ping: {fields: {}}
