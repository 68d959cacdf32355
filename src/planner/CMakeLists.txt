cerium_layer(planner USES catalyst)
