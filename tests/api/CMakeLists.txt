proviso_c_test(api SOURCES test_api.c errors.c feedback.c statuses.c writer.c CONTRACTS order.yaml sample.yaml)
