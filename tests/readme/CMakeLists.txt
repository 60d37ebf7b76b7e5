proviso_python_test(readme test_readme.py)

set(examples "${PROJECT_SOURCE_DIR}/examples")
proviso_linted(triage SOURCES "${examples}/triage/main.c" CONTRACTS "${examples}/triage/ticket.yaml")

set(contracts "${examples}/repository/contracts")
proviso_linted(rollout SOURCES "${examples}/repository/main.c"
               CONTRACTS "${contracts}/invoice/2.0.0.yaml" "${contracts}/refund/1.0.0.yaml")
proviso_generate(TARGET linted_rollout CONTRACTS "${contracts}/invoice/1.0.0.yaml" PREFIX v1_ OPTIMIZE size)
