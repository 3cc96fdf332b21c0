"""The parts of the collection picker."""
