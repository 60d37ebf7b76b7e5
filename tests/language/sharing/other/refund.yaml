contract: refund
version: 1.0.0
import: [../../headers/money.yaml]
type: amount
