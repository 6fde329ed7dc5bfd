built_in! {}
