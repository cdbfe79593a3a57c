"""The OVERNIGHT language: forms, schemas, types, canonical English and answers."""
