/** Tests that call the real functions directly, on simulated storage and a manual clock. */
package waypost.system.simulation;
