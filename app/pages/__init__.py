"""The pages. Each gathers input, calls a lower package and shows the result."""
