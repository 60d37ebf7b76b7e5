{{signature}};
