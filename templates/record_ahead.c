static const {{c_type}} {{name}};
