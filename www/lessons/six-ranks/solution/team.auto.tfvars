# size comes from TF_VAR_size.
