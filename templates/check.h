{{comment}}
enum pv_check_result {{function}}(const {{c_type}} *value, struct pv_check *check);
