"""The grammar of telegraphic description: from running text to statements about parts."""
