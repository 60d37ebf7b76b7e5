contract: order
version: 1.0.0
import: [../headers/money.yaml]
fields: {total: amount}
