"""What the tables list: equipment, memory, ports, load generators and capacities."""
