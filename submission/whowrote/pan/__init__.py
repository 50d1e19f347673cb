"""PAN's layouts, and running a method on one."""
