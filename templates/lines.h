{{#lines}}
{{#comment}}
{{comment}}
{{/comment}}
{{code}}{{#remark}} /* {{remark}} */{{/remark}}
{{/lines}}
