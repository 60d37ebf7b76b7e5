types: {unit: {enum: [kg, piece]}}
