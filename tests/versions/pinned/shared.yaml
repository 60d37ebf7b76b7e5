types:
  unit: {enum: {kg: Kilograms, lb: null}, description: A unit}
