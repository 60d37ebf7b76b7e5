contract: task
version: 1.0.0
fields:
  title:     string
  completed: boolean
  priority:  {type: integer, min: 1, max: 5}
  tags:      {list: string}
