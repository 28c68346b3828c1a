"""The second HMM, which reads tagged words and marks entities or noun phrases among them."""
