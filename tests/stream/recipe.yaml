contract: recipe
version: 1.0.0
fields:
  title: {type: string, max_length: 40}
  steps:
    max_items: 3
    list:
      fields:
        text:    {type: string, max_length: 200}
        minutes: {type: integer, min: 0, default: 0}
      rules:
        - {id: rest_takes_time, expr: '!this.text.startsWith("Rest") || this.minutes > 0', path: minutes}
  tip: {type: string, max_length: 10, optional: true, on_invalid: drop}
