contract: order
version: 2.0.0
import: [../headers/money.yaml]
fields: {total: amount}
