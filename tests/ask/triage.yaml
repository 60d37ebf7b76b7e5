contract: triage
version: 1.2.0
fields:
  category:   {enum: [bug, question, abuse, threat]}
  confidence: {type: number, min: 0, max: 1}
rules:
  - {id: sure, expr: this.confidence > 0.1, path: confidence, message: is too low to be of use}
  - {id: not_abuse, expr: this.category != "abuse", on_fail: stop}
  - {id: not_threat, expr: this.category != "threat", on_fail: review}
fallback: {category: question, confidence: 0.5}
