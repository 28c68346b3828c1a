# Compiled only to make a call cheaper. `Model` stays an ordinary class.
