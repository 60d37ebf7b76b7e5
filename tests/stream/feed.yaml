contract: feed
version: 1.0.0
fields:
  products:
    optional: true
    list:
      fields:
        product_id: {type: string, max_length: 32}
        category:   {enum: [electronics, books, clothing, home, toys, sports]}
        score:      {type: number, min: 0, max: 1}
        tags:       {list: {type: string, max_length: 32}, max_items: 6}
        reason:     {type: string, min_length: 10, max_length: 400}
  text: {type: string, optional: true}
  data: {type: json, optional: true}
