types: {blind: {list: ping}}
fields: {}
